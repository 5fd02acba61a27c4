import { expect, test } from 'vitest'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { findStack } from './find-stack'

const json = JSON.stringify
const web = { 'package.json': '{}', 'web/package.json': json({ dependencies: { react: '^18.0.0' } }) }

async function stackNear(near, files) {
  const { stack, constraints } = await findStack('', [near], await snapshotOf({ ...files, [near]: 'x\n' }))
  return { names: stack.map(({ name, version }) => `${name} ${version ?? ''}`.trim()), constraints }
}

test.each([
  [
    'an npm workspace with its own copy of a library',
    'web/a.js',
    {
      ...web,
      'package.json': json({ engines: { node: '>=20' } }),
      'package-lock.json': json({
        packages: { 'node_modules/react': { version: '19.0.0' }, 'web/node_modules/react': { version: '18.3.1' } },
      }),
    },
    ['React 18.3.1'],
    'Runs on Node.js >=20 (package.json)',
  ],
  [
    'a uv workspace',
    'api/a.py',
    {
      'pyproject.toml': '[project]\nrequires-python = ">=3.10"\n',
      'api/pyproject.toml': '[project]\nrequires-python = ">=3.12"\ndependencies = ["fastapi"]\n',
      'uv.lock': '[[package]]\nname = "fastapi"\nversion = "0.115.0"\n',
    },
    ['Python >=3.12', 'FastAPI 0.115.0'],
    'Runs on Python >=3.12 (api/pyproject.toml)',
  ],
  [
    'one of several Go modules',
    'mail/a.go',
    {
      'billing/go.mod': 'module billing\n\ngo 1.20\n',
      'mail/go.mod': 'module mail\n\ngo 1.23\n\nrequire github.com/gin-gonic/gin v1.10.0\n',
    },
    ['Go 1.23', 'Gin 1.10.0'],
    'Builds with Go 1.23 or later (mail/go.mod)',
  ],
  [
    'a Cargo workspace',
    'crates/api/src/a.rs',
    {
      'Cargo.toml': '[workspace.package]\nrust-version = "1.80"\n[workspace.dependencies]\naxum = "0.7"\n',
      'crates/api/Cargo.toml': '[package]\nrust-version.workspace = true\n[dependencies]\naxum.workspace = true\n',
      'Cargo.lock': '[[package]]\nname = "axum"\nversion = "0.7.9"\n',
    },
    ['Rust 1.80', 'Axum 0.7.9'],
    'Builds with Rust 1.80 or later (Cargo.toml)',
  ],
  [
    'a gem inside a Ruby application',
    'engines/shop/lib/a.rb',
    {
      'engines/shop/shop.gemspec': 's.required_ruby_version = ">= 3.2"\ns.add_dependency "rails", ">= 7"\n',
      'Gemfile.lock': 'GEM\n  specs:\n    rails (7.2.1)\n',
    },
    ['Ruby >= 3.2', 'Rails 7.2.1'],
    'Runs on Ruby >= 3.2 (engines/shop/shop.gemspec)',
  ],
  [
    'a Composer package',
    'packages/shop/src/A.php',
    {
      'packages/shop/composer.json': json({ require: { php: '^8.3', 'laravel/framework': '^11' } }),
      'composer.lock': json({ packages: [{ name: 'laravel/framework', version: 'v11.9.0' }] }),
    },
    ['PHP ^8.3', 'Laravel 11.9.0'],
    'Runs on PHP ^8.3 (packages/shop/composer.json)',
  ],
  [
    'a Maven module that uses its parent’s properties',
    'modules/api/src/A.java',
    {
      'pom.xml': '<properties><java.version>21</java.version><boot>3.3.0</boot></properties>',
      'modules/api/pom.xml':
        '<dependency><groupId>org.springframework.boot</groupId><artifactId>web</artifactId><version>${boot}</version></dependency>',
    },
    ['Java 21', 'Spring Boot 3.3.0'],
    'Targets Java 21 (pom.xml)',
  ],
  [
    'a .NET solution with central versions',
    'Api/A.cs',
    {
      'Directory.Build.props': '<TargetFramework>net9.0</TargetFramework>',
      'Directory.Packages.props': '<PackageVersion Include="xunit" Version="2.9.0" />',
      'Api/Api.csproj': '<PackageReference Include="xunit" />',
    },
    ['.NET 9.0', 'xUnit 2.9.0'],
    'Targets net9.0 (Directory.Build.props)',
  ],
  [
    'a CMake subdirectory',
    'net/a.cpp',
    {
      'CMakeLists.txt': 'project(x CXX)\nset(CMAKE_CXX_STANDARD 23)\n',
      'net/CMakeLists.txt': 'find_package(Boost 1.85)\n',
    },
    ['C++ 23', 'Boost 1.85'],
    'Compiles as C++23 (CMakeLists.txt)',
  ],
  [
    'a C library built with Meson',
    'core/a.c',
    { 'core/meson.build': "project('core', 'c', default_options: ['c_std=c11'])\n" },
    ['C 11'],
    'Compiles as C11 (core/meson.build)',
  ],
])('%s has its own versions and constraints', async (_, near, files, names, constraint) => {
  expect(await stackNear(near, files)).toEqual({
    names: expect.arrayContaining(names),
    constraints: expect.arrayContaining([constraint]),
  })
})

const api = { 'api/pyproject.toml': '[project]\ndependencies = ["flask"]\n' }
const flask = '[[package]]\nname = "Flask"\nversion = "3.1.0"\n'

test.each([
  ['bun.lock', 'web/a.js', web, '{"packages": {"react": ["react@18.2.0", ""]}}', 'React 18.2.0'],
  ['poetry.lock', 'api/a.py', api, flask, 'Flask 3.1.0'],
  ['pdm.lock', 'api/a.py', api, flask, 'Flask 3.1.0'],
  [
    'Pipfile.lock',
    'api/a.py',
    { 'api/Pipfile': '[packages]\nflask = "*"\n' },
    json({ default: { flask: { version: '==3.1.0' } } }),
    'Flask 3.1.0',
  ],
  [
    'gradle.lockfile',
    'app/A.kt',
    { 'app/build.gradle': 'implementation "io.ktor:core"\n' },
    'io.ktor:core:3.0.1=runtimeClasspath\n',
    'Ktor 3.0.1',
  ],
  [
    'packages.lock.json',
    'App/A.cs',
    { 'App/App.csproj': '<PackageReference Include="xunit" Version="2.*" />' },
    '{"dependencies": {"net8.0": {"xunit": {"resolved": "2.9.2"}}}}',
    'xUnit 2.9.2',
  ],
])('%s at the root pins a package’s version', async (lock, near, manifests, text, name) => {
  expect((await stackNear(near, { ...manifests, [lock]: text })).names).toContain(name)
})
