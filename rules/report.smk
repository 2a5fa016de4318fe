rule report:
    """Write one crosswalk's page and workbook."""
    input:
        spec=plan.spec("report"),
        tables=lambda wildcards: plan.jobs["report"][wildcards.key].inputs,
    output:
        report="work/report/{key}.zip",
    log:
        "logs/jobs/report-{key}.log",
    wildcard_constraints:
        key=plan.keys("report"),
    conda:
        "../environment.yml"
    resources:
        mem_mb=lambda wildcards: plan.jobs["report"][wildcards.key].mem_mb,
        runtime=lambda wildcards: plan.jobs["report"][wildcards.key].runtime,
    script:
        "../scripts/report_crosswalk.py"
