"""The stages of a build. Each lists its candidates, suggests a judgment, and makes nodes."""
