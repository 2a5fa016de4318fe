from standards_crosswalk.workflow.table_jobs import write_study
from standards_crosswalk.workflow.task import running

with running(snakemake) as task:
    write_study(task, snakemake.input.tables, snakemake.output.results)
