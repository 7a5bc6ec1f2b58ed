const { basename, dirname, join, sep } = require('node:path');

/** Jest's `filter`. It leaves out the specs that a `together.spec.ts` is about to run. */
module.exports = (paths) => {
  const covered = paths
    .filter((path) => basename(path) === 'together.spec.ts')
    .map((path) => join(dirname(path), 'src') + sep);
  return { filtered: paths.filter((path) => !covered.some((folder) => path.startsWith(folder))) };
};
