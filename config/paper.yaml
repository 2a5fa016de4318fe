# The paper's study with its exact settings. It needs OPENAI_API_KEY:
#   crosswalk run --config config/paper.yaml
report:
  title: Common Core to NAEP, grade 4 mathematics

frameworks:
  ccss:
    file: resources/ccss-math-4.csv
  naep:
    file: resources/naep-math-4.csv

crosswalks:
  - source: ccss
    target: naep

embedding:
  provider: openai
  model: text-embedding-3-large
  dimensions: 3000
  center: false

selection:
  method: forest
  picks: 3
