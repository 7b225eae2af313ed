"""LambdaG (Nini et al.): how much better one author's grammar predicts a text than others' do."""
