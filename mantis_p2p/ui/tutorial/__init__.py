"""The tutorial: a lesson in each role, against a scripted partner."""
