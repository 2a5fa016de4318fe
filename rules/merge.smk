rule merge:
    """Sum one crosswalk's findings into its tables."""
    input:
        spec=plan.spec("merge"),
        findings=lambda wildcards: plan.jobs["merge"][wildcards.key].inputs,
    output:
        tables="work/merge/{key}.zip",
    log:
        "logs/jobs/merge-{key}.log",
    wildcard_constraints:
        key=plan.keys("merge"),
    conda:
        "../environment.yml"
    resources:
        mem_mb=lambda wildcards: plan.jobs["merge"][wildcards.key].mem_mb,
        runtime=lambda wildcards: plan.jobs["merge"][wildcards.key].runtime,
    script:
        "../scripts/merge_crosswalk.py"


rule collect:
    """Join the crosswalks' tables into the study's."""
    input:
        spec=plan.spec("collect"),
        tables=lambda wildcards: plan.jobs["collect"][wildcards.key].inputs,
    output:
        results="work/collect/{key}.zip",
    log:
        "logs/jobs/collect-{key}.log",
    wildcard_constraints:
        key=plan.keys("collect"),
    conda:
        "../environment.yml"
    resources:
        mem_mb=lambda wildcards: plan.jobs["collect"][wildcards.key].mem_mb,
        runtime=lambda wildcards: plan.jobs["collect"][wildcards.key].runtime,
    script:
        "../scripts/collect_study.py"
