/** Something for the person at the terminal to mend. It is shown as one line, with no stack. */
export class CliError extends Error {}
