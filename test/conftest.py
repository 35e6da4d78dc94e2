"""Being here, this file puts the `support` package on the path of every suite."""
