import { importSpecs } from '../../../test/support/together.js';

await importSpecs(new URL('.', import.meta.url));
