# Crosswalk educational standards: embed, select, merge, report, publish.
#
# Every file under work/ is named by the digest of what it depends on. The plan, frozen once by the
# main process, lists the jobs whose file is missing, and gives each a spec with its texts.

from snakemake.utils import min_version

from standards_crosswalk.workflow.snakefile import (
    cancel_timers,
    current_plan,
    local_threads,
)

min_version("9.27")

plan = current_plan(workflow)


envvars:
    "CROSSWALK_PLAN",


onsuccess:
    cancel_timers()


rule all:
    input:
        plan.published,


include: "rules/embed.smk"
include: "rules/select.smk"
include: "rules/merge.smk"
include: "rules/report.smk"
include: "rules/publish.smk"
