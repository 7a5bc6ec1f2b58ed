/** A name for a download, of letters, digits and dashes alone, so that no system misreads it. */
export const fileNameOf = (name: string, otherwise: string): string =>
  name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? otherwise;
