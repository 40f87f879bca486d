FROM python:3.12-slim

# implicit links to OpenMP's runtime, which the slim image lacks.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -r /var/lib/apt/lists/*

COPY . /tmp/source
RUN pip install --no-cache-dir "/tmp/source[cjk,encoder,s3,train]" && rm -r /tmp/source

# A new named volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 1000 versemill && install -d -o versemill /shared
USER versemill
WORKDIR /shared
ENV VERSEMILL_STORE=/shared/store

CMD ["versemill", "worker"]
