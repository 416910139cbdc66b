"""`init` and `new`. They add files to a vault, and never replace one."""
