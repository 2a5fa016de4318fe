from standards_crosswalk.workflow.task import running
from standards_crosswalk.workflow.vector_jobs import write_vectors

with running(snakemake) as task:
    write_vectors(task, snakemake.output.vectors)
