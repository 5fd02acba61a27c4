import { familyOf, type LanguageFamily } from '@/lib/text/languages'
import { extensionOf, nameOf } from '@/lib/text/paths'
import { isSecretPath } from '@/lib/text/secrets'

/** `opaque` files are never read. The manifests and `tsconfig` say where imports lead. */
export type Language = LanguageFamily | 'node-manifest' | 'go-manifest' | 'tsconfig' | 'text' | 'opaque'

const OPAQUE_EXTENSIONS = new Set(
  `png jpg jpeg gif webp avif ico icns bmp tif tiff psd svg eps pdf woff woff2 ttf otf eot afm
  mp3 mp4 wav ogg webm mov zip gz tgz bz2 xz 7z tar jar class so dll dylib exe o a wasm pyc mo bin npy npz pkl fits
  sqlite db map snap lock`.split(/\s+/),
)

const GENERATED_PATH =
  /(?:^|\/)(?:node_modules|__generated__|\.yarn)\/|^dist\/|(?:[.-]min\.(?:js|css)|\.pb\.(?:go|cc|h)|_pb2\.py|\.generated\.\w+|-lock\.(?:json|yaml)|npm-shrinkwrap\.json|go\.sum)$/

export const hasGeneratedName = (path: string): boolean => GENERATED_PATH.test(path)

export function languageOf(path: string): Language {
  if (hasGeneratedName(path) || isSecretPath(path)) return 'opaque'
  const name = nameOf(path)
  if (name === 'package.json') return 'node-manifest'
  if (/^[jt]sconfig(?:\.[\w.-]+)?\.json$/.test(name)) return 'tsconfig'
  if (name === 'go.mod') return 'go-manifest'
  return OPAQUE_EXTENSIONS.has(extensionOf(path)) ? 'opaque' : (familyOf(path) ?? 'text')
}
