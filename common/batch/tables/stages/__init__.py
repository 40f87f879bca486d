"""The stages that read the input of a job and write its output."""
