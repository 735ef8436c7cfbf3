//! Finding structure in many variables at once: clusters and principal components.

pub(super) mod components;
pub mod dendrogram;
mod hartigan;
pub(super) mod hierarchy;
pub(super) mod kmeans;
pub(super) mod loadings;
pub(super) mod outline;
