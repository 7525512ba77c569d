"""The playground: one web page that runs the sketches with Pyodide. `build` writes it."""
