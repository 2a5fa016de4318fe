# The paper's study: Common Core grade 4 mathematics onto NAEP's item specifications.
report:
  title: Common Core to NAEP, grade 4 mathematics

# Paths are relative to the study.
frameworks:
  ccss:
    file: resources/ccss-math-4.csv
  naep:
    file: resources/naep-math-4.csv

crosswalks:
  - source: ccss
    target: naep
    # Which target grades a standard is compared with: same, at-or-below, within-1, any,
    # or a map such as {"3-4": "4", "5-8": "8"}.
    grades: same

embedding:
  # sentence-transformers runs on this computer, for free. openai sends the texts to OpenAI, or
  # to any server at base_url that speaks its protocol, with the key in OPENAI_API_KEY.
  provider: sentence-transformers
  # A name, or a folder. Left out, it is the provider's default.
  model: null
  # Puts unrelated texts near zero, without which most local models explain everything.
  center: true
  # Point several studies at one folder, and no text is embedded twice.
  cache: cache

selection:
  # forest is the paper's method. stepwise is instant, for previews and very large studies.
  method: forest
  # Targets that together explain each standard. More adds little R², and more to read.
  picks: 3
  seed: 0
