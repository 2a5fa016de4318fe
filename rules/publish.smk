rule publish:
    """Bring results/ up to date. Its files are not outputs, so a failure deletes none of them."""
    input:
        spec=plan.spec("publish", "publish"),
        archives=plan.only("publish").inputs,
    output:
        touch(plan.published),
    log:
        "logs/jobs/publish.log",
    localrule: True
    conda:
        "../environment.yml"
    resources:
        mem_mb=plan.only("publish").mem_mb,
        runtime=plan.only("publish").runtime,
    script:
        "../scripts/publish_results.py"
