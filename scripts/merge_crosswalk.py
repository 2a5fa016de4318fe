from standards_crosswalk.workflow.table_jobs import write_tables
from standards_crosswalk.workflow.task import running

with running(snakemake) as task:
    write_tables(task, snakemake.output.tables)
