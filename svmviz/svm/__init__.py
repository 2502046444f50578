"""The mathematics: kernels, solvers, certificates and the estimator."""
