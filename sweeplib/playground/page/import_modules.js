// Imports JavaScript modules that are embedded in the page: CodeMirror and what it depends on.

const IMPORT_STATEMENT = /^((?:import|export) .* from )['"](.+)['"]/gm;

// Returns one object with the exports of all the modules. `packedModules` has each by its package
// name, after the modules that it imports, so its imports can be rewritten to their blob: URLs.
async function importModules(packedModules) {
  const names = Object.keys(packedModules);
  const texts = await Promise.all(names.map(name => unpack(packedModules[name]).text()));

  const urls = new Map();
  const linkImport = (_, statementStart, name) => `${statementStart}"${urls.get(name)}"`;
  for (const [i, name] of names.entries()) {
    const linkedText = texts[i].replace(IMPORT_STATEMENT, linkImport);
    urls.set(name, URL.createObjectURL(new Blob([linkedText], {type: "text/javascript"})));
  }

  const allExports = {};
  for (const url of urls.values()) Object.assign(allExports, await import(url));
  return allExports;
}
