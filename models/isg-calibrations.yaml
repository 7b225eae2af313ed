isg-default-en:
  method: isg
  preset: default
  language: en
  isg:
    topology: dependencies
    edge_cost: hops
    punctuation: true
    window_words: 200
  pipeline: en_core_web_sm-3.8.0-dc3c81f4
  same_author_problems: 50
  different_author_problems: 50
  threshold: 0.17844666382842098
  curve:
    slope: 5.619735104196742
    intercept: -1.0028229809433724
    lowest: -0.14
    highest: 0.13
    score_range:
    - 0.09395491239586416
    - 0.24563647218500043
    typical_size: 213.71740677714303
isg-paper-en:
  method: isg
  preset: paper
  language: en
  isg:
    topology: paper
    edge_cost: weight
    punctuation: false
    window_words: null
  pipeline: en_core_web_sm-3.8.0-dc3c81f4
  same_author_problems: 50
  different_author_problems: 50
  threshold: 31.326952015387484
  curve: null
isg-default-es:
  method: isg
  preset: default
  language: es
  isg:
    topology: dependencies
    edge_cost: hops
    punctuation: true
    window_words: 200
  pipeline: es_core_news_md-3.8.0-865e33c3
  same_author_problems: 47
  different_author_problems: 50
  threshold: 0.13593027976229843
  curve:
    slope: 45.58961237689778
    intercept: -6.1970087646464584
    lowest: -0.47712125471966244
    highest: 0.47712125471966244
    score_range:
    - 0.10609043833032308
    - 0.18333847609273532
    typical_size: 767.6490577695396
isg-paper-es:
  method: isg
  preset: paper
  language: es
  isg:
    topology: paper
    edge_cost: weight
    punctuation: false
    window_words: null
  pipeline: es_core_news_md-3.8.0-865e33c3
  same_author_problems: 50
  different_author_problems: 50
  threshold: 102.13502819356373
  curve: null
isg-default-nl:
  method: isg
  preset: default
  language: nl
  isg:
    topology: dependencies
    edge_cost: hops
    punctuation: true
    window_words: 200
  pipeline: nl_core_news_md-3.8.0-32ad64df
  same_author_problems: 24
  different_author_problems: 10
  threshold: 0.11957265091410697
  curve:
    slope: 10.83001647400159
    intercept: -1.29497377923982
    lowest: -0.0
    highest: 0.03
    score_range:
    - 0.09096730540731421
    - 0.1655785339516971
    typical_size: 170.49628530023432
isg-paper-nl:
  method: isg
  preset: paper
  language: nl
  isg:
    topology: paper
    edge_cost: weight
    punctuation: false
    window_words: null
  pipeline: nl_core_news_md-3.8.0-32ad64df
  same_author_problems: 50
  different_author_problems: 50
  threshold: 18.996880120964956
  curve: null
isg-default-el:
  method: isg
  preset: default
  language: el
  isg:
    topology: dependencies
    edge_cost: hops
    punctuation: true
    window_words: 200
  pipeline: el_core_news_md-3.8.0-7557807b
  same_author_problems: 50
  different_author_problems: 50
  threshold: 0.12647853203365397
  curve:
    slope: 47.40853386524665
    intercept: -5.996161769144168
    lowest: -0.47712125471966244
    highest: 0.47712125471966244
    score_range:
    - 0.07663860896386955
    - 0.15378528456813
    typical_size: 517.7047557702227
isg-paper-el:
  method: isg
  preset: paper
  language: el
  isg:
    topology: paper
    edge_cost: weight
    punctuation: false
    window_words: null
  pipeline: el_core_news_md-3.8.0-7557807b
  same_author_problems: 50
  different_author_problems: 50
  threshold: 60.182084881219154
  curve: null
