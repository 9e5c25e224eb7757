//! Flows, field values, secrets, blocks and requirements.
