import { importSpecs } from '../../support/together.js';

await importSpecs(new URL('.', import.meta.url));
