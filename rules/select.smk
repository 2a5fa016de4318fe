rule select:
    """Select, regress and rank for a batch of standards."""
    input:
        spec=plan.spec("select"),
        vectors=plan.vectors,
    output:
        findings="work/select/{key}.zip",
    log:
        "logs/jobs/select-{key}.log",
    wildcard_constraints:
        key=plan.keys("select"),
    conda:
        "../environment.yml"
    resources:
        mem_mb=lambda wildcards: plan.jobs["select"][wildcards.key].mem_mb,
        runtime=lambda wildcards: plan.jobs["select"][wildcards.key].runtime,
    script:
        "../scripts/select_batch.py"
