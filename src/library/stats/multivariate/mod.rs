//! Finding structure in many variables at once: clusters and principal components.

pub mod canonical;
pub(super) mod components;
pub mod dendrogram;
pub mod factors;
mod hartigan;
pub(super) mod hierarchy;
pub(super) mod kmeans;
pub(super) mod loadings;
pub(super) mod outline;
pub mod rotation;
