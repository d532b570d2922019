"""The benchmarks. Each part measures the built site in Chromium, and gives rows for a table."""
