import { runCli } from './cli/cli.js';

const code = await runCli(process.argv.slice(2));
// A connection that will not close must not keep the process, but what was printed must get out.
process.stdout.write('', () => process.exit(code));
