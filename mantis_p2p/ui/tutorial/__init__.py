"""The tutorial: five turns against a scripted partner."""
