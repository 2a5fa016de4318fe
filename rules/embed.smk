rule embed:
    """Embed what the cache lacks. It is local, so that the cache has one owner on one host."""
    input:
        spec=plan.spec("embed", "embed"),
    output:
        vectors=temp(plan.vectors),
    log:
        "logs/jobs/embed.log",
    localrule: True
    conda:
        "../environment.yml"
    threads: local_threads(workflow)
    resources:
        mem_mb=plan.only("embed").mem_mb,
        runtime=plan.only("embed").runtime,
    script:
        "../scripts/embed_texts.py"
