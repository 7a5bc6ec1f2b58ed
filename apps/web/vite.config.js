import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // Without this, what only the desk takes from the protocol lands in the chunk that every page loads.
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: /libs[\\/]protocol[\\/]/, sideEffects: false }] },
    },
  },
});
