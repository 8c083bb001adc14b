FROM python:3.12-slim

# For link previews in the Indian scripts that no Python package has a font for.
RUN apt-get update && apt-get install -y --no-install-recommends fontconfig \
    fonts-lohit-gujr fonts-lohit-guru fonts-lohit-knda fonts-lohit-mlym fonts-lohit-orya && rm -r /var/lib/apt/lists

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --create-home longroom \
    && install -d -o longroom /data

USER longroom
ENV LONGROOM_DATA=/data PYTHONUNBUFFERED=1
WORKDIR /data
EXPOSE 8000
CMD ["longroom", "serve", "--host", "0.0.0.0"]
