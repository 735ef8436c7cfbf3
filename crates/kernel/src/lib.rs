//! Fused element-wise kernels and folds.
