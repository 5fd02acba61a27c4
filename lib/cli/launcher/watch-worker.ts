import { context } from 'esbuild'
import { bundleOptions } from '@/bin/bundle.mjs'

/** Bundles the worker again whenever its sources change. Returns a function that stops watching. */
export async function watchWorker(onRebuilt: () => void): Promise<() => Promise<void>> {
  let builds = 0
  const watcher = await context(
    bundleOptions('server', () => {
      // The first build only finds the files to watch.
      if (builds++ > 0) onRebuilt()
    }),
  )
  await watcher.watch()
  return () => watcher.dispose()
}
