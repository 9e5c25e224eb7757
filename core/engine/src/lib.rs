//! Seedwalk's engine: profiles, plugin loading, the loop, the model and the run's folder.
