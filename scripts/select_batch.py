from standards_crosswalk.workflow.task import running
from standards_crosswalk.workflow.vector_jobs import write_findings

with running(snakemake) as task:
    write_findings(task, snakemake.input.vectors, snakemake.output.findings)
