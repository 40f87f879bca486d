"""`train rhyme --arch char` beside the published character network, on one device.

Usage: training.py PAIRS.parquet

Every row of PAIRS but the last hundredth is a training row. Ours is timed over its second epoch, by
its own log. The published network gets the same pairs already padded and on the device. For
English, ours first learns sounds. That takes as long for any large table, and is given apart.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn

from versemill import Client

PADDED, BATCH, SECONDS = 64, 128, 10


class Published(nn.Module):
    """One LSTM of 64 units over each character's code, and dense layers on the difference."""

    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(1, 64, batch_first=True)
        sizes = [(64, 64), (64, 32), (32, 8)]
        dense = (one for size in sizes for one in (nn.Linear(*size), nn.ReLU(), nn.Dropout(0.5)))
        self.head = nn.Sequential(*dense, nn.Linear(8, 1))

    def forward(self, pairs):
        states = self.lstm(pairs.reshape(-1, PADDED, 1))[1][0].view(-1, 2, 64)
        return self.head(states[:, 0] - states[:, 1])[:, 0]


def published_pairs_per_second(pairs: pd.DataFrame, device: str) -> float:
    texts = pairs[["a", "b"]].to_numpy().ravel()
    padded = np.array([text[-PADDED:].rjust(PADDED, "\1") for text in texts], f"U{PADDED}")
    codes = torch.tensor(padded.view(np.int32).reshape(-1, 2, PADDED) / 128).float().to(device)
    labels = torch.tensor(pairs.rhyme.to_numpy()).float().to(device)
    torch.set_flush_denormal(True)
    network = Published().to(device)
    optimizer, ends = torch.optim.Adam(network.parameters()), []
    while len(ends) < 50 or ends[-1] - ends[20] < SECONDS:
        rows = torch.randint(len(labels), (BATCH,), device=device)
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(
            network(codes[rows]), labels[rows]
        ).backward()
        optimizer.step()
        ends.append(time.perf_counter())
    return BATCH * (len(ends) - 21) / (ends[-1] - ends[20])


def main() -> None:
    pairs = pd.read_parquet(sys.argv[1], columns=["a", "b", "rhyme"])
    pairs["split"] = np.where(np.arange(len(pairs)) < 0.99 * len(pairs), "train", "validation")
    with tempfile.TemporaryDirectory() as folder:
        client, model = Client(f"{folder}/store", broker=""), Path(folder, "model")
        client.submit("train rhyme", pairs=pairs, arch="char", epochs=2, out=model).wait()
        seconds = pd.read_csv(model / "log.csv").seconds.tolist()
        settings = json.loads((model / "model.json").read_text())["settings"]
    rows = settings["training_rows"]
    device = "cuda" if torch.cuda.is_available() else "cpu"
    theirs = published_pairs_per_second(pairs.head(100_000), device)
    figures = {
        "device": torch.cuda.get_device_name() if device == "cuda" else device,
        "pairs": rows,
        "seconds_on_two_epochs_of_sounds": settings.get("seconds_on_sounds"),
        "epoch_seconds": seconds,
        "pairs_per_second": round(rows / seconds[-1]),
        "published_pairs_per_second": round(theirs),
        "ratio": round(rows / seconds[-1] / theirs, 1),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
