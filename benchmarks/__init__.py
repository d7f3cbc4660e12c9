"""Speed and memory, each as a ratio measured within one run. docs/speed.md gives the method."""
