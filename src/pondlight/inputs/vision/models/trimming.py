"""Making a model cheaper as it is loaded. Its file is never changed."""

from collections.abc import Sequence

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils


def trimmed(content: bytes, outputs: Sequence[int], half: bool) -> bytes:
    """Return a model that works out only these of its `outputs`.

    With `half` it runs in 16-bit floats on processors that have them, which is twice as fast.
    """
    model = flatbuffer_utils.convert_bytearray_to_object(bytearray(content))
    graph = model.subgraphs[0]
    graph.outputs, model.signatureDefs = [graph.outputs[n] for n in outputs], None
    needed, kept = set(graph.outputs), []
    for operator in reversed(graph.operators):
        if needed.intersection(operator.outputs):
            needed.update(operator.inputs)
            kept.append(operator)
    graph.operators = kept[::-1]
    if half:
        allowance, note = schema.BufferT(), schema.MetadataT()
        allowance.data = np.frombuffer(b"fp16accfp16", np.uint8)
        note.name, note.buffer = "reduced_precision_support", len(model.buffers)
        model.buffers.append(allowance)
        model.metadata = [note]
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))
