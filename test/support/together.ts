// Each test file loads and warms up the rules, or a browser, afresh. That takes longer than most of their tests.
// So a `together.spec.ts` runs the specs below it as one file. Naming one of them still runs it alone.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** None of them may mock a module, or have a hook outside a `describe`. */
export async function importSpecs(folder: URL): Promise<void> {
  const files = readdirSync(folder, { recursive: true }) as string[];
  for (const file of files.filter((name) => name.endsWith('.spec.ts') && name !== 'together.spec.ts').sort())
    await import(join(fileURLToPath(folder), file));
}
