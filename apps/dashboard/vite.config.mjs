import { defineConfig } from 'vite';

const SVG_PROBE = "div.innerHTML = '<svg/>';";

// As it loads, Leaflet tries whether markup can hold SVG, which the page's policy answers with an exception. Only its
// attribution control, which the map does not use, reads the result.
const withoutSvgProbe = {
  name: 'leaflet-without-svg-probe',
  transform: {
    filter: { id: /leaflet-src\.js$/ },
    handler(code) {
      if (!code.includes(SVG_PROBE)) this.error('Leaflet no longer has this probe. Delete the plugin.');
      return code.replace(SVG_PROBE, '');
    },
  },
};

export default defineConfig({
  // Relative, so that a proxy may serve the gateway under a path.
  base: './',
  logLevel: 'warn',
  plugins: [withoutSvgProbe],
  build: {
    outDir: '../../dist/dashboard',
    emptyOutDir: true,
    // The content security policy allows no `data:` address.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
