import { importSpecs } from '../../test/support/together.js';

await importSpecs(new URL('src', import.meta.url));
