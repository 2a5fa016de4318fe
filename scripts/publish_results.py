from standards_crosswalk.workflow.publish import publish
from standards_crosswalk.workflow.summary import describe
from standards_crosswalk.workflow.task import running

with running(snakemake) as task:
    print(describe(publish(task, snakemake.input.archives)))
