# micromamba create -f environment.yml, from the repository's root.
name: standards-crosswalk
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # Snakemake is not on conda-forge, so the locked versions all come through pip.
  - pip:
      - -c requirements.lock
      - -e .
