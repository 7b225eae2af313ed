"""The Syntax-CNN of Zhang, Hu, Guo and Mao (EMNLP 2018)."""
