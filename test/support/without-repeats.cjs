const { basename, dirname, sep } = require('node:path');

const isTogether = (path) => basename(path) === 'together.spec.ts';

/** Jest's `filter`. It leaves out the specs that a `together.spec.ts` is about to run. */
module.exports = (paths) => {
  const folders = paths.filter(isTogether).map((path) => dirname(path) + sep);
  return {
    filtered: paths.filter((path) => isTogether(path) || !folders.some((one) => path.startsWith(one))),
  };
};
