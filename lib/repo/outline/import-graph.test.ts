import { expect, test } from 'vitest'
import { languageOf } from '@/lib/repo/files/language'
import { findAliases } from './aliases'
import { buildImportGraph } from './import-graph'
import { findImportSpecifiers } from './import-specifiers'

/** The paths that the first file imports. */
function importsOfFirst(texts: Record<string, string>, ...emptyFiles: string[]) {
  const files = [...Object.keys(texts), ...emptyFiles].map((path) => ({
    path,
    language: languageOf(path),
    specifiers: findImportSpecifiers(texts[path] ?? '', languageOf(path)),
    aliases: findAliases(texts[path] ?? '', languageOf(path)),
  }))
  return buildImportGraph(files).imports[0].map((file) => files[file].path)
}

test('TypeScript: relative paths, aliases and workspace packages, but not outside packages', () => {
  const text = `import a from './a.js'\nimport {\n b } from '../b'\nconst c = await import('@/lib/c')
    import { d } from '@shop/ui'\nimport react from 'react'\nimport './style.css'`
  const wanted = ['src/app/a.ts', 'src/b/index.tsx', 'src/lib/c.ts', 'ui/src/index.ts', 'src/app/style.css']
  const texts = { 'src/app/main.ts': text, 'ui/package.json': '{"name": "@shop/ui"}' }
  expect(importsOfFirst(texts, ...wanted, 'src/react.ts')).toEqual(wanted)
})

test('TypeScript: the paths of the nearest tsconfig, as people write it, and of those that it extends', () => {
  const texts = {
    'apps/web/main.ts': `import a from '~/models/Share'\nimport b from '@db'\nimport c from 'env'`,
    'apps/web/tsconfig.json': `{ // ours\n "extends": "../../config/tsconfig.base", "compilerOptions": { "baseUrl": "src", }, }`,
    'config/tsconfig.base.json': '{"compilerOptions": {"paths": {"~/*": ["../ui/*"], "@db": ["../server/store.ts"]}}}',
    'apps/other/tsconfig.json': '{"compilerOptions": {"paths": {"~/*": ["./*"]}}}',
    'tsconfig.json': '{ broken',
  }
  const wanted = ['ui/models/Share.ts', 'server/store.ts', 'apps/web/src/env.ts']
  expect(importsOfFirst(texts, ...wanted, 'apps/web/models/Share.ts', 'apps/other/models/Share.ts')).toEqual(wanted)
})

test('TypeScript: the entry points of a workspace package, traced from its build to its source', () => {
  const exports = { '.': { import: './dist/esm/core.js' }, './icons/*': './lib/svg/*.tsx' }
  const texts = {
    'web/main.ts': `import a from '@shop/ui'\nimport b from '@shop/ui/icons/cart'\nimport c from 'tax'\nimport d from '#log'`,
    'web/package.json': JSON.stringify({ imports: { '#log': './tools/logger.js' } }),
    'packages/ui/package.json': JSON.stringify({ name: '@shop/ui', exports }),
    'packages/tax/package.json': JSON.stringify({ name: 'tax', main: 'rates.js' }),
  }
  const wanted = [
    'packages/ui/src/core.ts',
    'packages/ui/lib/svg/cart.tsx',
    'packages/tax/rates.js',
    'web/tools/logger.ts',
  ]
  expect(importsOfFirst(texts, ...wanted)).toEqual(wanted)
})

test('Python: modules, members and relative imports, but not the standard library', () => {
  const text =
    'import json, shop.tax\nfrom shop.cart import (\n  Cart,\n)\nfrom . import sibling\nfrom ..db import connect'
  const wanted = ['src/shop/tax.py', 'src/shop/cart/__init__.py', 'src/shop/web/sibling.py', 'src/shop/db.py']
  const others = ['src/shop/__init__.py', 'src/shop/json.py']
  expect(importsOfFirst({ 'src/shop/web/views.py': text }, ...wanted, ...others)).toEqual(wanted)
})

test("Go: every file of a package in the repository's own module", () => {
  const texts = {
    'cmd/main.go': 'import (\n\t"log"\n\tc "example.test/shop/cart"\n)',
    'go.mod': 'module example.test/shop',
  }
  const wanted = ['cart/cart.go', 'cart/item.go']
  expect(importsOfFirst(texts, ...wanted, 'cart/cart_test.go', 'log/log.go')).toEqual(wanted)
})

test('Rust: child modules, and paths from the crate and the parent', () => {
  const text = 'mod item;\nuse crate::{tax::Rate, db::{pool}};\nuse super::view::View;\nuse std::io;'
  const wanted = ['src/web/cart/item.rs', 'src/tax.rs', 'src/db/pool/mod.rs', 'src/web/view.rs']
  expect(importsOfFirst({ 'src/web/cart.rs': text }, ...wanted, 'src/lib.rs', 'src/io.rs')).toEqual(wanted)
})

test.each([
  ['lib/a.c', '#include "b.h"\n#include <shop/c.h>\n#include <stdio.h>', ['lib/b.h', 'include/shop/c.h']],
  ['lib/shop/a.rb', 'require "shop/b"\nrequire_relative "c"\nrequire "json"', ['lib/shop/b.rb', 'lib/shop/c.rb']],
  ['src/shop/A.java', 'import shop.db.B;\nimport static shop.C.make;', ['src/shop/db/B.java', 'src/shop/C.java']],
  ['app/A.php', 'use App\\Models\\B;', ['app/Models/B.php']],
  ['css/a.scss', '@use "b";', ['css/_b.scss']],
])('resolves the imports of %s', (path, text, wanted) => {
  expect(importsOfFirst({ [path]: text }, ...wanted)).toEqual(wanted)
})
