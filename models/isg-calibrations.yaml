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
  threshold: 0.17791270186781577
  curve:
    slope: 5.205825504736908
    intercept: -0.9261824810001291
    lowest: -0.13
    highest: 0.12
    score_range:
    - 0.09188041902016778
    - 0.24434604313347563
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
  threshold: 0.13280590393775688
  curve:
    slope: 40.76986060639241
    intercept: -5.414478191248289
    lowest: -0.47712125471966244
    highest: 0.47712125471966244
    score_range:
    - 0.10111989571315629
    - 0.18250862544923066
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
  threshold: 0.11796087456869235
  curve:
    slope: 12.577122600384767
    intercept: -1.4836083814990533
    lowest: -0.0
    highest: 0.03
    score_range:
    - 0.08867216329202071
    - 0.16378519223236077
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
  threshold: 0.12475019363434159
  curve:
    slope: 49.52961355420144
    intercept: -6.178828881520739
    lowest: -0.47712125471966244
    highest: 0.47712125471966244
    score_range:
    - 0.07476159087157341
    - 0.15236972463159293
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
