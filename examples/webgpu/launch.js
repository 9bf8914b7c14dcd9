// Runs any kernel that `seengpu build --emit-wgsl` has written. docs/export.md has the interface.

const ARRAYS = { float32: Float32Array, int32: Int32Array, uint32: Uint32Array };

function upload(device, data, usage) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

async function download(device, buffer, into) {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const copy = device.createBuffer({ size: buffer.size, usage });
  const commands = device.createCommandEncoder();
  commands.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([commands.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  into.set(new into.constructor(copy.getMappedRange()));
  copy.destroy();
}

function packArguments({ size, fields }, values) {
  const block = new ArrayBuffer(size);
  for (const { name, offset, dtype, count } of fields) {
    if (!(name in values)) throw new Error(`the argument ${name} is missing`);
    new ARRAYS[dtype](block, offset, count).set(values[name].length ? values[name] : [values[name]]);
  }
  return block;
}

// `kernel` is the parsed .json file. `values` has a typed array for each of its buffers, which is
// written in place, and numbers for each field of its arguments, "@threads" among them.
export async function launch(device, code, kernel, values) {
  const block = packArguments(kernel.arguments, values);
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });

  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
  const buffers = kernel.buffers.map(({ name }) => upload(device, values[name], usage));
  buffers.push(upload(device, block, GPUBufferUsage.UNIFORM));
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));

  const commands = device.createCommandEncoder();
  const pass = commands.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  const threads = values["@threads"];
  pass.dispatchWorkgroups(...kernel.workgroup_size.map((size, i) => Math.ceil(threads[i] / size)));
  pass.end();
  device.queue.submit([commands.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);

  for (const { name, binding, access } of kernel.buffers) {
    if (access !== "read") await download(device, buffers[binding], values[name]);
  }
  buffers.forEach((buffer) => buffer.destroy());
}
