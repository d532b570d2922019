"""From a syntax tree to its exact distribution."""
