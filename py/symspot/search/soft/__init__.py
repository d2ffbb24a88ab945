"""The soft comparison of shapes, which forgives what a hand or another draughtsperson would change."""
