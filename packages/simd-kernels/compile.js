// Compiles assembly/ into a module that holds the binary, so nothing is looked up at run time.
import { Buffer } from 'node:buffer';
import { writeFileSync } from 'node:fs';
import process from 'node:process';
import asc from 'assemblyscript/asc';

const flags = `assembly/index.ts --outFile kernels.wasm -O3 --runtime stub --noAssert --enable simd,threads
  --importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --disableWarning 112`;

const { error } = await asc.main(flags.split(/\s+/), {
  stderr: process.stderr,
  writeFile(_name, binary) {
    const base64 = Buffer.from(binary).toString('base64');
    writeFileSync('src/binary.generated.ts', `export const BINARY: string = '${base64}';\n`);
  },
});
if (error) throw error;
