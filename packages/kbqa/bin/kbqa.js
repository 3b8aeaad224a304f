#!/usr/bin/env node
import module from 'node:module';

// From Node 22 on, later starts skip compiling.
module.enableCompileCache?.();

const { run } = await import('kbqa/cli');
await run(process.argv.slice(2));
