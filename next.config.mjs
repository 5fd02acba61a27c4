// Not TypeScript, which `next start` would need its native compiler to read: a tarball must run on any platform.

/** @type {import('next').NextConfig} */
const config = {
  distDir: process.env.GROUNDPLAN_NEXT_DIR || '.next',
  // The launcher sets it to the fingerprint of the sources, so that a tab from an older build reloads.
  deploymentId: process.env.GROUNDPLAN_DEPLOYMENT_ID || undefined,
  // `npm run typecheck` checks the types. Next rewrites the tsconfig that it is given, unless that extends another.
  typescript: { ignoreBuildErrors: true, tsconfigPath: 'tsconfig.next.json' },
  turbopack: {
    root: process.cwd(),
    // Groundplan reads folders that are named at run time, and runs from its checkout, where no trace is used.
    ignoreIssue: [{ path: '**', title: 'Dynamic filesystem access causes tracing of the whole project' }],
  },
  // These find their own files at run time, which a bundle would break.
  serverExternalPackages: ['graphile-worker', 'prom-client', 'web-tree-sitter', '@vscode/tree-sitter-wasm'],
  experimental: {
    // As ACTION_BYTES, past which proxy.ts refuses in plain words.
    serverActions: { bodySizeLimit: '8mb' },
    agentUpgrade: false,
    // An installed package never writes to its own folder, where Next would cache pages.
    isrFlushToDisk: false,
  },
  // The optimiser is native code, and would write its cache there too.
  images: { unoptimized: true },
  allowedDevOrigins: ['127.0.0.1'],
  // With agentUpgrade, this keeps `next dev` from writing an AGENTS.md into the checkout.
  agentRules: false,
  // `next dev` would print each action's arguments, passwords and tokens among them.
  logging: { serverFunctions: false },
  devIndicators: false,
  poweredByHeader: false,
  headers: () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        // Setup and invitation links carry their token in the address.
        { key: 'Referrer-Policy', value: 'same-origin' },
        { key: 'Cross-Origin-Opener-Policy', value: 'same-origin' },
        { key: 'Permissions-Policy', value: 'camera=(), microphone=(), geolocation=()' },
      ],
    },
    // Pages get a policy with a nonce from proxy.ts.
    { source: '/api/:path*', headers: [{ key: 'Content-Security-Policy', value: "default-src 'none'" }] },
  ],
}

export default config
