from standards_crosswalk.workflow.table_jobs import write_report
from standards_crosswalk.workflow.task import running

with running(snakemake) as task:
    write_report(task, snakemake.input.tables, snakemake.output.report)
